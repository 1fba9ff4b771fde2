"""Cookies, web storage, and the file that holds both."""
