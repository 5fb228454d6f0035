"""The pictures in the previews of shared links."""
