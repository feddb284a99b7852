"""What all games share: seats, versions, and who sees what. As pure as the rules."""
