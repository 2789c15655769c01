"""The aide in a browser, and the walkthrough as a page. Only `app` and `running` need Flask."""
