"""Which language a request is answered in, and the sentences that scripts need."""
