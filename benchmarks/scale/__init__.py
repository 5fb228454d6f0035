"""What the pages for browsing cost on a small site and on one ten times its size."""
