"""Telling people with the page closed, by Web Push or by e-mail."""
