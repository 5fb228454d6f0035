import re
from html import unescape

SITE = "http://testserver"


def language_of(response):
    return re.search(r'<html lang="(\w+)"', response.text)[1]


def preview_of(response):
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', response.text)
    return {name: unescape(content) for name, content in tags}
