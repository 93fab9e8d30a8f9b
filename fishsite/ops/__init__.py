"""What it takes to run a site: `serve`, `backup`, `restore`, /healthz, and their parts."""
