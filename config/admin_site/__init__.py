"""The frame and the front page of the admin. Each app registers its own pages."""
