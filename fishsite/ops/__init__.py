"""What it takes to run a site: `serve`, `backup`, `restore`, /healthz, logs and error pages."""
