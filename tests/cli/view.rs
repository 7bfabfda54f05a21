use crate::*;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

struct Viewing {
    child: Child,
    address: String,
}

impl Viewing {
    fn start(desk: &Desk, arguments: &str) -> Self {
        desk.write("site/index.html", "the page");
        desk.write("site/wasm/my app.wasm", "the module");
        let mut command = desk.command(&format!("view {arguments} --port 0 --no-open"));
        let mut child =
            command.env("FOGLINE_SITE", "site").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address.split('/').nth(2).unwrap()).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(30))).unwrap();
        stream
    }

    fn get(&self, path: &str) -> String {
        self.get_as("localhost", path)
    }

    fn get_as(&self, host: &str, path: &str) -> String {
        let mut stream = self.connect();
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }
}

impl Drop for Viewing {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[test]
fn a_level_is_baked_and_served_beside_the_site_and_nothing_else_is() {
    let desk = Desk::new();
    let view = Viewing::start(&desk, "town.map --range 12 --cell-size 1");
    assert!(
        view.address.starts_with("http://127.0.0.1:") && view.address.ends_with("/#v=1&map=map/"),
        "{}",
        view.address
    );
    assert!(view.get("/?a=1").ends_with("the page"));
    assert!(view.get("/wasm/my%20app.wasm").contains("application/wasm"));
    let response = view.get("/map/manifest.json");
    let manifest =
        fogline::map::Manifest::from_json(response.split_once("\r\n\r\n").unwrap().1.as_bytes()).unwrap();
    assert_eq!(manifest.options.range, 12.0);
    assert!(view.get(&format!("/map/{}", manifest.tile_path(1))).contains("FOGT"));
    let absolute = format!("/{}", desk.path("town.map").display());
    for path in ["/../town.map", "/%2e%2e/town.map", "/map/../../town.map", &absolute, "/map/gone.bin"] {
        assert!(view.get(path).contains(" 404 "), "{path}");
    }
}

#[test]
fn connections_that_are_kept_alive_do_not_starve_others() {
    let view = Viewing::start(&Desk::baked(), "out");
    let mut streams: Vec<_> = (0..24).map(|_| view.connect()).collect();
    for stream in &mut streams {
        write!(stream, "GET /map/manifest.json HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    }
    for stream in streams.iter().rev() {
        assert_eq!(BufReader::new(stream).lines().next().unwrap().unwrap(), "HTTP/1.1 200 OK");
    }
}

#[test]
fn only_requests_that_name_this_machine_are_answered() {
    let view = Viewing::start(&Desk::baked(), "out");
    let answers = |host| view.get_as(host, "/map/manifest.json").contains("cells");
    assert_eq!(["127.0.0.1:8080", "LocalHost", "[::1]:1"].map(answers), [true; 3]);
    assert_eq!(
        ["example.com", "localhost.example.com", "127.0.0.1.example.com:8080"].map(answers),
        [false; 3]
    );
}

#[test]
fn a_maps_settings_go_into_the_address() {
    let desk = Desk::baked();
    desk.write(
        "out/settings.json",
        r##"{ "version": 1, "sigma": 2.5, "angle": 360, "fogColor": "#102030", "level": "town" }"##,
    );
    let address = Viewing::start(&desk, "out").address.clone();
    assert!(address.contains("&sigma=2.5") && address.contains("&fogColor=%23102030"), "{address}");
    assert_eq!(address.matches('&').count(), 3, "{address}");
}

#[test]
fn without_the_site_it_says_how_to_get_it() {
    Desk::baked().refuses("view out --site nowhere", "run `scripts/build`");
}

#[test]
fn several_files_are_served_as_one_level() {
    let desk = Desk::new();
    desk.write("land.r16", [0; 2 * 9 * 9]);
    desk.write("deck.obj", "v 1 3 1\nv 1 3 6\nv 6 3 6\nv 6 3 1\nf 1 2 3 4\n");
    let level = "land.r16 town.map deck.obj --size 24 --floor all --range 12 --cell-size 1";
    desk.ok(&format!("bake {level} -o out"));
    assert_eq!(desk.json("info out --json")["parts"], serde_json::json!(["heightmap", "grid", "mesh"]));
    let served = Viewing::start(&desk, level).get("/map/manifest.json");
    assert!(served.ends_with(&desk.read("out/manifest.json")), "{served}");
}

#[test]
fn art_is_served_with_a_level_and_with_its_map() {
    let desk = Desk::new();
    art::bake_picture(&desk, 1, "out.zip");
    for input in ["inn.png --squares 4 --cell-size 1", "out.zip"] {
        let view = Viewing::start(&desk, input);
        let response = view.get("/map/manifest.json");
        let manifest: serde_json::Value =
            serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap();
        assert!(view.get(&format!("/map/{}", manifest["art"][1].as_str().unwrap())).contains("IDAT"));
    }
}
