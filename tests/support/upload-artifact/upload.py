import os
import sys
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

name, file = sys.argv[1], Path(sys.argv[2])
query = {
    "file": file.name,
    "run": os.environ["GITHUB_RUN_ID"],
    "event": os.environ["GITHUB_EVENT_NAME"],
    "workflow": os.environ["GITHUB_WORKFLOW_REF"].split("/", 2)[2].partition("@")[0],
}
url = f"{os.environ['GITHUB_API_URL']}/artifact-storage/{name}?{urlencode(query)}"
urlopen(Request(url, file.read_bytes(), method="PUT")).close()
