"""The pack and the table, drawn with Pillow. Cached images are shared, so never draw on one."""
