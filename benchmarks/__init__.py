"""Programs that measure the site. They change nothing: `training/` fits its numbers."""
