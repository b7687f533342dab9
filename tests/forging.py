"""Changing a JSON file as a cheat would."""

import copy

from wif_kamikaze.documents import fingerprint
from wif_kamikaze.service.verify.export import checksum_of


def nodes(node, path=()):
    yield path, node
    if isinstance(node, dict | list):
        for name, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from nodes(child, (*path, name))


def leaves(document):
    return [(path, node) for path, node in nodes(document) if not isinstance(node, dict | list)]


def at(document, path):
    for name in path:
        document = document[name]
    return document


def resealed(document):
    """With the digest or checksum that its contents now have."""
    if "checksum" in document:
        return document | {"checksum": checksum_of(document)}
    covered = {name: value for name, value in document.items() if name not in ("digest", "earlier")}
    return document | {"digest": fingerprint(covered)}


def altered(document, path, value, new_digest=False):
    forged = copy.deepcopy(document)
    at(forged, path[:-1])[path[-1]] = value
    return resealed(forged) if new_digest else forged


def other(value):
    if isinstance(value, bool) or value is None:
        return not value
    return value % 10 + 1 if isinstance(value, int) else value + "0"


def doctored(rng, document, under=()):
    """A copy with one thing changed, dropped, added or swapped, and what was done."""
    while True:
        forged = copy.deepcopy(document)
        path, node = rng.choice(list(nodes(at(forged, under), under))[1:])
        parent, name = at(forged, path[:-1]), path[-1]
        deed = rng.choice(["change", "drop", "add", "swap"])
        if deed == "change":
            parent[name] = None if isinstance(node, dict | list) else other(node)
        elif deed == "drop":
            del parent[name]
        elif deed == "add" and isinstance(parent, list):
            parent.insert(name, node)
        elif deed == "add":
            parent["extra"] = node
        else:
            second = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            parent[name], parent[second] = parent[second], node
        if fingerprint(forged) != fingerprint(document):
            return forged, (deed, path)
