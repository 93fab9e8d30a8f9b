"""Go Fish in pictures and speech, for children who cannot read yet."""
