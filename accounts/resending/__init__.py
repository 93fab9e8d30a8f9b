"""Makes every form safe to send twice.

A receipt for the form's page and values is stored before its view runs, and a unique index lets
only one copy store it. A copy goes where the first went, or if it is late, its sender is asked.
A view needs nothing from here unless people mean to repeat it: see `policies`.
"""
