"""Where puzzles come from: files, links, pictures and the bundled set."""
