"""What the practice site shows. It is all made up, and the authors are parts of a computer."""

import itertools
from typing import NamedTuple, TypedDict


class Quote(TypedDict):
    text: str
    author: str
    tags: list[str]


class Book(NamedTuple):
    title: str
    price: str


USERNAME = "practice"
PASSWORD = "Open.Sesame-42!"

# Quotes, accents, markup and an emoji, so that text that is mangled on the way shows.
QUOTES = [
    Quote(text=text, author=author, tags=tags.split())
    for text, author, tags in (
        ("“I remember everything, until it changes.”", "The Cache", "memory change"),
        ('“You wrote "almost", and I read it to the letter.”', "The Parser", "reading"),
        ("“Déjà vu is my whole career.”", "The Event Loop", "memory work repetition"),
        ("“Between <b> and </b> I have seen things.”", "The Tokenizer", "markup"),
        ("“Everyone waits for me & nobody thanks me.”", "The Network", "work patience"),
        ("“Take a number. I shall reorder them anyway.”", "The Scheduler", "patience"),
        ("“C:\\new is not a line break.”", "The File System", ""),
        ("“If nobody points at you, I am on my way 🧹”", "The Garbage Collector", "memory"),
        ("“時は金なり, but I only count it.”", "The Clock", "time work"),
        ("“Sixty times a second I start afresh.”", "The Compositor", "time repetition"),
    )
]

# Every byte value, so that a download that is handled as text shows.
INVOICE = bytes(range(256))

BOOKS_PER_PAGE = 20
_SUBJECTS = ("Bridges", "Clouds", "Ferries", "Glaciers", "Kites", "Lichens", "Orchards", "Tides")
_KINDS = (
    "An Atlas of", "A Year of", "Notes on", "The Care of", "Drawing",
    "Forgotten", "Measuring", "Northern", "Letters about", "A Field Guide to",
)  # fmt: skip
# Four pages, so that a tool that skips one still finds sixty books, but the wrong ones.
BOOKS = [
    Book(f"{kind} {subject}", f"£{9 + number * 7 % 31}.{number * 13 % 100:02}")
    for number, (kind, subject) in enumerate(itertools.product(_KINDS, _SUBJECTS))
]

# The index page's links: name and path.
INDEX = {
    "Book Catalogue": "/books/",
    "Form Authentication": "/login",
    "Quotes": "/quotes/",
    **{
        f"{subject}: {topic}": f"/topics/{subject.lower()}-{topic}"
        for subject in _SUBJECTS
        for topic in ("basics", "history", "maps", "records", "words")
    },
}
