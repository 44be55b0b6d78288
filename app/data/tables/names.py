"""What a column's name says about its purpose."""

import re
import unicodedata

_LABEL = {"class", "classes", "label", "labels", "target", "species"}
_LIKELY_LABEL = {"category", "outcome", "diagnosis", "variety", "group", "type", "kind", "cluster"}
_IDENTIFIER = {"id", "uid", "idx", "zip", "zipcode", "postcode", "rowname", "rownames", "rowid"}
# These also name counts and measures: "number", "body mass index".
_LIKELY_IDENTIFIER = {"#", "no", "nr", "num", "number", "index", "row", "code", "key", "unnamed"}
_LIKELY_IDENTIFIER |= {"obs", "sample", "subject", "case", "record", "patient", "participant"}
_YEAR = {"year", "yr"}


def _last_word(name: str) -> str:
    """The noun of a name: id in "PassengerId", "sample_id" and "ID 2"."""
    words = re.findall(r"[^\W\d_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return words[-1] if words else ""


def means_label(name: str) -> bool:
    return _last_word(re.sub(r"(?i)[ _]?(?:id|name)$", "", name)) in _LABEL


def may_mean_label(name: str) -> bool:
    return _last_word(name) in _LIKELY_LABEL


def means_identifier(name: str) -> bool:
    return _last_word(name) in _IDENTIFIER


def may_mean_identifier(name: str) -> bool:
    return _last_word(name) in _LIKELY_IDENTIFIER


def means_year(name: str) -> bool:
    return name.lower() in _YEAR


def means_coordinate(name: str) -> bool:
    plain = unicodedata.normalize("NFKC", name).lower()
    return re.fullmatch(r"(?:[xyz]|feature)[ _]?\d*", plain) is not None
