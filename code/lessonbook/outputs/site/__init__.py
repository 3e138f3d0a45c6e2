"""What turns Quarto's pages into the book's site: its scripts, its font and the data that they load."""
