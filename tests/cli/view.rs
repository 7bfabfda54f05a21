use crate::*;
use std::io::{BufRead, BufReader, Read, Write};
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

    fn get(&self, path: &str) -> String {
        let mut stream = std::net::TcpStream::connect(self.address.split('/').nth(2).unwrap()).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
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
