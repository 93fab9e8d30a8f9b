"""Makes every form safe to send twice. docs/architecture.md says how it works.

A view needs nothing from here unless people mean to repeat it: see `policies`.
"""
