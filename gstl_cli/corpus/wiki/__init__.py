"""Articles from Wikipedia, or any MediaWiki that has the TextExtracts extension."""
