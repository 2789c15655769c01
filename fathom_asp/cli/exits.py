"""Exit codes. A collection ends with the highest of its puzzles'."""

DONE = 0
NO = 1
"""No solution, several, stuck, or a wrong mark."""
ERROR = 2
"""Bad input or usage, or a puzzle that could not be worked on."""
OUT_OF_TIME = 3

# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
CLOSED_PIPE = 141

FOR_STATUS = {
    "unique": DONE,
    "solved": DONE,
    "hint": DONE,
    "complete": DONE,
    "incomplete": DONE,
    "broken": NO,
    "none": NO,
    "multiple": NO,
    "stuck": NO,
    "mistake": NO,
    "error": ERROR,
    "timeout": OUT_OF_TIME,
}
