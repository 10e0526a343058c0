"""The pages' JavaScript against MDN's data on which browser has what."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[3]
# The oldest versions that docs/web.md promises anything for.
PROMISED = {"chrome": 140, "firefox": 153, "safari_ios": 18.4}


def is_in(feature, browser):
    support = feature["__compat"]["support"][browser]
    added = (support[0] if isinstance(support, list) else support)["version_added"]
    return added not in (False, "preview") and float(added.lstrip("≤")) <= PROMISED[browser]


def is_promised(feature):
    return all(is_in(feature, browser) for browser in PROMISED)


def test_the_scripts_use_nothing_newer_than_the_promised_browsers():
    path = ROOT / "node_modules/@mdn/browser-compat-data/data.json"  # from `npm install`
    data = json.loads(path.read_text(encoding="utf-8"))
    scripts = (ROOT / "transpiler/zxbas2py/web/static").glob("*.js")
    source = "".join(script.read_text(encoding="utf-8") for script in scripts)
    called = set(re.findall(r"(?:\.|new )(\w+)\(", source))

    named = set(re.findall(r"\w+", source))

    too_new = set()
    for name, interface in (data["api"] | data["javascript"]["builtins"]).items():
        if name in called and not is_promised(interface):
            too_new.add(name)
        elif name in named:  # a method's name alone says too little
            methods = called & interface.keys()
            too_new |= {f"{name}.{m}" for m in methods if not is_promised(interface[m])}
            statics = [m for m in interface if f"{name}.{m.removesuffix('_static')}(" in source]
            too_new |= {f"{name}.{m}" for m in statics if not is_promised(interface[m])}
    assert too_new == set()
