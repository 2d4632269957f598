"""HeidelTime (Strötgen and Gertz 2013) as a peer, in its standalone form and its news mode."""

import re
import subprocess
import tempfile
from pathlib import Path

from reasoner.evidence import Source
from reasoner.formats import timeml

JAR = "de.unihd.dbs.heideltime.standalone.jar"

# It does not escape the text that it copies, so its output is not always XML.
_BODY = re.compile(r"<TimeML>(.*)</TimeML>", re.DOTALL)
_TIMEX = re.compile(r"<TIMEX3 ([^>]*)>(.*?)</TIMEX3>", re.DOTALL)
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')


def annotate(document: timeml.Document, folder: Path) -> tuple[str, list[timeml.Time]]:
    """Give its copy of the text, and the times in it. The folder holds the jar and config.props."""
    written = ["-dct", document.creation_time.value[:10]] if document.creation_time else []
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(document.text)
        file.flush()
        command = ["java", "-XX:TieredStopAtLevel=1", "-jar", JAR, file.name, "-t", "news"]
        output = subprocess.check_output([*command, *written], cwd=folder, encoding="utf-8")
    text, *parts = _TIMEX.split(_BODY.findall(output)[0])
    times = []
    for attributes, words, following in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        found, span = dict(_ATTRIBUTE.findall(attributes)), (len(text), len(text) + len(words))
        times.append(timeml.Time(found["tid"], words, found, Source(document.file), offset=span))
        text += words + following
    return text, times
