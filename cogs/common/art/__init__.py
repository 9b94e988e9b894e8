"""The cards and the table, drawn with Pillow. Cached images are shared, so never draw on one.

This runs in the worker process, so neither it nor a package above it may import discord.py.
"""
