"""Keeping a night's open pages and its projector up to date.

The live process has their sockets (`consumer`), and writes down who is reading which night, and
when it last changed (`watching`). The pages process sees that, reads the night once, renders it
once a language (`parts`), and sends the whole edition back (`publishing`). Each socket then gets
the parts that it lacks.
"""
