"""What the site adds to the op pages, and their indexes."""
