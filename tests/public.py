#!/usr/bin/env python3
"""`marbler serve --public`, as sites and their visitors meet it. usage: public.py MARBLER"""

# This uses unittest, so that testing the program needs no pytest.
# ruff: noqa: PT009, PT027

import http.client
import os
import resource
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

MARBLER = os.path.abspath(sys.argv.pop(1))
QUICK = ["--set=maps.height.width=64", "--set=maps.displacement.width=32", "--size=16"]
PATIENT = ["--max-seconds=1000", "--max-memory=100000"]  # allowance.sh tests those limits
# A picture of this size and quality takes long enough for a test to act meanwhile.
SLOW = ["hundred", "--threads=1", "--size=256"]
TIMEOUT = 600


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


def run(*words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([MARBLER, *words], capture_output=True, text=True, timeout=TIMEOUT)


def size_of(png: bytes) -> tuple[int, ...]:
    return struct.unpack(">II", png[16:24])


def read_reply(link: socket.socket) -> Reply:
    reply = http.client.HTTPResponse(link)
    reply.begin()
    return Reply(reply.status, reply.headers, reply.read())


class Public(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)

    def serve(self, *words: str) -> None:
        self.server = subprocess.Popen(
            [MARBLER, "serve", "--public", "--port=0", *PATIENT, *words],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env={**os.environ, "MARBLER_TOKEN": "meant-for-the-editor"},
        )
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.kill)
        assert self.server.stdout
        line = next(line for line in self.server.stdout if line.startswith("Serving"))
        self.port = int(line.rstrip("/\n").rpartition(":")[2])

    def stop(self) -> str:
        """Return all that the server has printed since it started."""
        self.server.terminate()
        said = self.server.communicate(timeout=TIMEOUT)[0]
        self.assertEqual(self.server.returncode, 0, said)
        return said

    def connect(self, first: str = "") -> socket.socket:
        link = socket.create_connection(("127.0.0.1", self.port), TIMEOUT)
        self.addCleanup(link.close)
        link.sendall(first.encode())
        return link

    def ask(self, target: str, *headers: str, method: str = "GET") -> socket.socket:
        lines = [f"{method} {target} HTTP/1.1", "Host: avatars.example", *headers, "", ""]
        return self.connect("\r\n".join(lines))

    def get(self, target: str, *headers: str, method: str = "GET") -> Reply:
        with self.ask(target, *headers, method=method) as link:
            return read_reply(link)

    def test_a_name_gets_the_programs_picture_and_is_not_logged(self) -> None:
        self.serve("avatar", *QUICK)
        for seed in ["Zoë K", "a/b?c%d+e@x.org", "render", "a.png", "{csv: /etc/passwd}"]:
            reply = self.get(f"/{quote(seed, safe='+@')}.png?size=24&v=2", "Origin: https://a.b")
            self.assertEqual(reply.status, 200, reply.body)
            self.assertEqual(reply.headers["Access-Control-Allow-Origin"], "*")
            Path("got.png").write_bytes(reply.body)
            run("render", "avatar", *QUICK, "--size=24", "--seed", seed, "-o", "want.png")
            self.assertIn("identical", run("diff", "got.png", "want.png").stdout)
            self.assertNotIn(b"Marbler", reply.body)
        self.assertEqual(self.get("/Zo%C3%AB.png?size=x").status, 400)
        self.assertEqual(self.stop(), "")

    def test_each_kind_of_file(self) -> None:
        self.serve("avatar", *QUICK)
        features = run("--version").stdout
        for ending, kind, start in ("webp", "webp", b"RIFF"), ("jpg", "jpeg", b"\xff\xd8"):
            reply = self.get(f"/a.{ending}")
            self.assertEqual(reply.body.startswith(start), f"+{kind}" in features)
            self.assertEqual(reply.headers["Content-Type"] == f"image/{kind}", reply.status == 200)

    def test_nothing_else_is_served(self) -> None:
        self.serve("avatar", *QUICK)
        self.assertEqual(self.get("/health").body, b"ok\n")
        editor = "/ /index.html /main.js /scene.yaml /scene.zip /state.json /command.txt"
        for target in [*editor.split(), "/.png", "/a/b.png", "/a.png%00b", "/a.gif", "a.png"]:
            self.assertEqual(self.get(target).status, 404, target)
        self.assertEqual(self.get("/upload.json", method="POST").status, 404)
        self.assertEqual(self.get("/export.png", method="POST").status, 405)

    def test_only_allowed_keys_count(self) -> None:
        self.serve("avatar", *QUICK, "--allow=volume.depth", "--allow=frame", "--allow=maps.height")
        plain = self.get("/a.png")
        ignored = "scene=jade seed=b yaml=seed:+b pass=mask hurry file=x v=%00 lossy=1"
        for query in ignored.split():
            reply = self.get(f"/a.png?{query}")
            self.assertEqual(reply.body, plain.body, query)
            self.assertEqual(reply.headers["ETag"], plain.headers["ETag"])
        for query in "volume.depth=0.1", "frame=40", "maps.height=earth":
            reply = self.get(f"/a.png?{query}")
            self.assertEqual(reply.status, 200)
            self.assertNotEqual(reply.body, plain.body)
            self.assertNotEqual(reply.headers["ETag"], plain.headers["ETag"])
        run("render", *QUICK, "-o", "secret.png")
        for query in "maps.height=secret.png", "volume.depth={csv:+secret.png}":
            self.assertIn(b"no file of its own choice", self.get(f"/a.png?{query}").body)

    def test_an_allowed_key_can_name_only_the_scenes_own_files(self) -> None:
        Path("maps").mkdir()
        for name in "maps/own.png", "maps/other.png":
            run("render", *QUICK, "-o", name)
        Path("mine.yaml").write_text("maps.height: maps/own.png\n")
        self.serve("mine.yaml", "--size=16", "--allow=decal.image")
        reply = self.get("/a.png?decal.image=own.png")
        self.assertEqual(reply.status, 200)
        self.assertNotEqual(reply.body, self.get("/a.png").body)
        there, missing = (self.get(f"/a.png?decal.image=maps/{n}.png") for n in ("other", "none"))
        self.assertEqual((there.status, missing.status), (400, 400))
        self.assertEqual(there.body.replace(b"other", b"none"), missing.body)

    def test_a_request_can_give_initials(self) -> None:
        if "+text" not in run("--version").stdout:
            self.skipTest("this build draws no text")
        self.serve("monogram", *QUICK, "--allow=decal.text")
        Path("got.png").write_bytes(self.get(f"/a.png?decal.text={quote('ZË')}").body)
        run("render", "monogram", *QUICK, "--seed=a", "--set=decal.text=ZË", "-o", "want.png")
        self.assertIn("identical", run("diff", "got.png", "want.png").stdout)
        reply = self.get(f"/a.png?decal.text={quote('李')}")
        self.assertEqual(reply.status, 400)
        self.assertIn(b"U+674E", reply.body)

    def test_size_is_at_most_512(self) -> None:
        self.serve(*QUICK, "--size=4000x100")
        self.assertEqual(size_of(self.get("/a.png").body), (512, 13))
        self.assertEqual(size_of(self.get("/a.png?size=8x512").body), (8, 512))
        for size in "513", "8x513", "0", "":
            self.assertEqual(self.get(f"/a.png?size={size}").status, 400, size)

    def test_a_files_pictures_are_cacheable_and_its_paths_secret(self) -> None:
        run("render", *QUICK, "-o", "private-map.png")
        Path("mine.yaml").write_text("maps.height: private-map.png\n")
        self.serve("mine.yaml", "--size=16")
        reply = self.get("/a.png")
        self.assertEqual(reply.headers["Cache-Control"], "public, max-age=3600")
        self.assertNotIn(b"private-map", reply.body)
        known = f"If-None-Match: {reply.headers['ETag']}"
        self.assertEqual(self.get("/a.png", known).status, 304)
        self.assertEqual(self.get("/b.png", known).status, 200)
        Path("private-map.png").write_text("spoilt")
        reply = self.get("/a.png", known)
        self.assertEqual((reply.status, reply.headers["Cache-Control"]), (500, "no-store"))
        self.assertNotIn(b"private-map", reply.body)
        self.assertIn("private-map.png", self.stop())

    def test_idle_clients_make_way(self) -> None:
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        self.serve("avatar", *QUICK)
        idle = [self.connect("GET /" * (i % 2)) for i in range(1100)]
        self.assertEqual(self.get("/a.png").status, 200)
        idle[0].setblocking(False)  # It has been cut off already, to make room.
        self.assertEqual(idle[0].recv(1), b"")

    def test_a_trickle_is_cut_off(self) -> None:
        self.serve("avatar", *QUICK)
        link = self.connect("GET /a.png HTTP/1.1\r\nX-Slow: ")
        with self.assertRaises(ConnectionError):
            for _ in range(TIMEOUT):
                link.sendall(b"x")
                time.sleep(0.25)

    def test_overload_gets_503(self) -> None:
        self.serve(*SLOW)
        links = [self.ask(f"/{i}.png") for i in range(140)]
        self.assertEqual(self.get("/health").status, 200)
        with ThreadPoolExecutor(len(links)) as pool:
            replies = list(pool.map(read_reply, links))
        outcomes = {(reply.status, reply.headers["Retry-After"]) for reply in replies}
        self.assertEqual(outcomes, {(200, None), (503, "1")})

    def test_sigterm_finishes_what_is_under_way(self) -> None:
        self.serve(*SLOW)
        idle, busy = self.connect(), self.ask("/a.png")
        self.get("/health")  # Connections are accepted in order, so the server has the others.
        self.server.send_signal(signal.SIGTERM)
        self.assertEqual(size_of(read_reply(busy).body), (256, 256))
        self.assertEqual(idle.recv(1), b"")
        self.assertEqual(self.server.wait(TIMEOUT), 0)

    def test_the_probe_tells_whether_it_is_up(self) -> None:
        self.serve("avatar", *QUICK)
        self.assertEqual(run("serve", "--probe", f"--port={self.port}").returncode, 0)
        self.stop()
        self.assertEqual(run("serve", "--probe", f"--port={self.port}").returncode, 1)

    def test_flags_that_do_not_fit(self) -> None:
        for words, reason in {
            "--allow volume.depth": "needs --public",
            "--public --token 0123456789abcdef": "takes no --token",
            "--public --allow volume.depht": "volume.depth",
            "--public --allow scene": "--allow: ",
            "--public --allow seed": "the picture's name",
        }.items():
            outcome = run("serve", *words.split())
            self.assertEqual(outcome.returncode, 2)
            self.assertIn(reason, outcome.stderr)


if __name__ == "__main__":
    unittest.main()
