"""What a data pipeline does with a store: export it, and keep a copy current."""
import json


def lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def exported(store, *flags):
    """The systems, by id64."""
    return {system["id64"]: system for system in lines(store.run("export", *flags).out)}


def apply(systems, changes):
    for change in changes:
        if "removed" in change:
            systems.pop(change["removed"], None)
        else:
            systems[change["system"]["id64"]] = change["system"]
    return systems


def cursor_of(store):
    return store.json("status")["cursor"]


def shifted(cursor, by):
    history, number = cursor.split("-")
    return f"{history}-{int(number) + by}"
