"""The course's pages, and what each player should work on."""
