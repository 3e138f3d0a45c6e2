"""What this book adds for its reviewers."""
