import json
import re
import subprocess
from urllib.request import ProxyHandler, build_opener

from tests.cli.running import COMMAND, HARBOUR, invoke


def test_serve_opens_its_input_on_this_machine_and_keeps_its_port():
    command = [*COMMAND, "serve", HARBOUR, "--port", "0", "--level", "off", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())
            with build_opener(ProxyHandler({})).open(f"{address[0]}api/start") as response:
                opening = json.load(response)["opening"]
            second = invoke("serve", "--port", address[1], "--no-browser")
        finally:
            server.kill()
    assert (opening["title"], opening["level"]) == ("Harbour", "off")
    assert second.returncode == 2 and "in use" in second.stderr
