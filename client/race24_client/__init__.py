"""The browser client. `build_page.py` builds it into the folder `page`, which the server reads."""
