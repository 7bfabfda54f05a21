use crate::*;

/// Runs with 256 MiB of address space where the shell can arrange that.
#[track_caller]
fn refused_in_little_memory(desk: &Desk, arguments: &str) {
    if !cfg!(target_os = "linux") {
        return desk.refuses(arguments, "limit");
    }
    let script = format!("ulimit -v 262144 && exec \"$0\" {arguments}");
    let output = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_fogline")])
        .current_dir(desk.path(""))
        .output();
    let output = output.unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)) && errors.contains("limit"), "{arguments}: {errors}");
}

#[test]
fn input_beyond_the_limits_is_refused_before_it_is_read() {
    let desk = Desk::new();
    let header =
        [b"IHDR", &60_000_u32.to_be_bytes()[..], &60_000_u32.to_be_bytes(), &[16, 0, 0, 0, 0]].concat();
    let png = [b"\x89PNG\r\n\x1a\n\0\0\0\x0d", &header[..], &crc32fast::hash(&header).to_be_bytes()].concat();
    let gltf = br#"{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "accessors":[{"componentType":5126,"count":60000000,"type":"VEC3"}]}"#;
    let glb = [b"glTF\x02\0\0\0\0\0\0\x30", &(gltf.len() as u32).to_le_bytes()[..], b"JSON", gltf].concat();
    for (name, start, mebibytes) in [
        ("huge.obj", &b"v 0 0 0\n"[..], 1025),
        ("huge.zip", b"PK\x03\x04", 1025),
        ("wide.png", &png, 500),
        ("wide.r16", b"", 800),
        ("wide.map", b"type octile\nheight 20000\nwidth 20000\nmap\n", 400),
        ("wide.tmx", b"<map width=\"20000\" height=\"20000\">", 400),
        ("dense.glb", &glb, 768),
    ] {
        desk.write(name, start);
        std::fs::File::options().write(true).open(desk.path(name)).unwrap().set_len(mebibytes << 20).unwrap();
        refused_in_little_memory(&desk, &format!("info {name}"));
        std::fs::remove_file(desk.path(name)).unwrap();
    }
    desk.write("dense.obj", format!("v 0 0 0\nf{}", " 1".repeat(10_000_003)));
    refused_in_little_memory(&desk, "info dense.obj");
    refused_in_little_memory(&desk, "bake town.map -o out --threads 1 --tile-size 1000 --cell-size 0.01");
}
