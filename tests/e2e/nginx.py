"""A real nginx on loopback, with a config from deploy/."""
import contextlib
import re
import socket
import subprocess

from harness import NGINX, ROOT, wait_for


@contextlib.contextmanager
def fronting(folder, config, *servers):
    """Gives its address. The servers stand for the ports from 8080 up."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = spare.getsockname()
    site = (ROOT / "deploy" / config).read_text()
    site = re.sub(r"127\.0\.0\.1:808(\d)",
                  lambda port: servers[int(port[1])].url.removeprefix("http://"), site)
    site = site.replace("listen 80;", "listen %s:%d;" % address)
    temporary = "".join(f"{kind}_temp_path {kind};"
                        for kind in ("client_body", "proxy", "fastcgi", "scgi", "uwsgi"))
    (folder / "nginx.conf").write_text("daemon off; master_process off; pid nginx.pid; events {}\n"
                                       f"http {{ access_log off; {temporary}\n{site} }}")

    def is_up():
        assert nginx.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(address) == 0

    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_for(is_up, "nginx")
            yield address
        finally:
            nginx.terminate()
