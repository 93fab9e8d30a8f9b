"""The site as an app: its manifest, its service worker, and the pages that a device keeps."""
