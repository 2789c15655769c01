"""`python -m fathom_asp` is the `fathom-asp` command."""

from fathom_asp.cli.main import main

if __name__ == "__main__":
    main()
