"""What turns Quarto's HTML into the finished site."""
