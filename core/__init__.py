"""What any live page needs. It knows nothing of players or games."""
