"""Spells out data/translations.txt as the glossary that the product loads: each form of a word, and its English."""

import re
import unicodedata

from examples import DATA

LANGUAGES = ["de", "fr", "es", "pt", "zh", "ja"]
# For each ending of a plain form, the endings that may stand in its place.
VERBS = {
    "de": {"en": ["", "e", "t", "et"], "rn": ["r", "re", "rt"], "ln": ["l", "lt"]},
    "fr": {"er": ["e", "ez", "ee"]},
    "es": {"ar": ["a", "e", "ado", "ada"], "er": ["e"], "ir": ["e"]},
    "pt": {"ar": ["a", "e", "ado", "ada"], "er": ["e"], "ir": ["e", "i"]},
}
NOUNS = {"de": {"": ["e", "en", "n", "s"]}, "fr": {"": ["s"]}, "es": {"": ["s", "es"]}, "pt": {"": ["s"], "ao": ["oes"]}}
ENDINGS = {"verbs": VERBS, "nouns": NOUNS, "others": {}}
# These keep their English meaning.
ALSO_ENGLISH = """actual administrator assignee assurance boutique com commander configure delete element
elements exporter finalize handler handlers handy importer ins invitee inviter met modifier operation
operations opposition partner payee payer position positions programmer reduction registrar reporter
reservation reservations responder resume resumes siege signer stand standard standards theme themes tiers
todos voter voyage y""".split()


def folded(word):
    """As src/analyzers/risk/folded.ts does it."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word))
    return unicodedata.normalize("NFC", bare.replace("ß", "ss"))


def spellings(word):
    """Tool names are ASCII, so `löschen` may come as `loeschen`."""
    return sorted({folded(word), folded(word.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})))})


def write_glossary(english_vocabulary, folder):
    listed, derived = {}, {}
    for line in (DATA / "translations.txt").read_text().splitlines():
        if line.startswith("#"):
            endings = ENDINGS.get(line[3:])
            continue
        english, *columns = line.split("|")
        for language, column in zip(LANGUAGES, columns):
            for word in [spelling for word in column.split() for spelling in spellings(word)]:
                listed.setdefault(word, english)
                for ending, others in endings.get(language, {}).items():
                    for other in others if word.endswith(ending) else []:
                        derived.setdefault(word.removesuffix(ending) + other, english)
    derived = {word: meaning for word, meaning in derived.items() if len(word) > 3 and word not in english_vocabulary}
    glossary = {word: meaning for word, meaning in {**derived, **listed}.items() if word not in ALSO_ENGLISH}
    (folder / "glossary.tsv").write_text("\n".join(f"{word}\t{glossary[word]}" for word in sorted(glossary)))
