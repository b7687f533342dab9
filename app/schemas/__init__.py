"""Request and response models, shared by the API, the pages and the client."""
