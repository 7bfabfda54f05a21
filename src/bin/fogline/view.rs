//! `fogline view`: opens a level or a map in the playground.

use crate::bake::{self, Threads};
use crate::flags::Flags;
use crate::input::{self, Input};
use crate::output::{print, tell};
use crate::{info, server, site};
use fogline::bake::Baker;
use fogline::import::LevelOptions;
use fogline::settings::Options;
use fogline::{BakeOptions, Error, Result, Settings, store};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use std::collections::HashMap;
use std::io::IsTerminal;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

const USUAL_PORT: u16 = 8080;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

#[derive(clap::Args)]
pub struct Args {
    /// A map's folder or zip, or a level's files, which are baked first
    #[arg(value_name = "LEVEL|MAP", required = true)]
    input: Vec<PathBuf>,
    /// A settings file saved from the playground [default: the map's own]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// The built playground [default: FOGLINE_SITE, or dist beside the program or in its checkout]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// The port on localhost [default: 8080, or any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    bake: Flags<BakeOptions>,
    #[command(flatten)]
    options: Flags<LevelOptions>,
}

pub fn run(args: Args) -> Result<()> {
    let options = args.bake.options()?;
    args.threads.start()?;
    let input = Input::open(&args.input, &args.options, options.eye_height)?;
    let site = site::find(args.site)?;
    let saved = if let Input::Map(bundle) = &input { bundle.settings.as_deref() } else { None };
    let (settings, _) = input::settings(args.settings.as_deref(), &args.input[0], saved)?;
    let listener = listen(args.port)?;
    let port = listener.local_addr().map_err(|cause| Error::Io(cause.to_string()))?.port();

    tell(format!("level: {}", info::describe_level(input.level())));
    let map = match &input {
        Input::Map(bundle) if args.bake.first().is_none() => bundle.map.clone(),
        Input::Map(bundle) => bake::to_memory(&Baker::new(
            input.level(),
            &args.bake.over(bundle.map.manifest().options.clone())?,
        )?)?,
        Input::Level(_) => bake::to_memory(&Baker::new(input.level(), &options)?)?,
    };
    tell(format!("map: {}", info::describe_map(map.manifest())));
    let files: HashMap<String, Vec<u8>> = store::files_with_art(&map, &input.art(&args.input[0])).collect();
    drop((map, input));

    let address = format!("http://127.0.0.1:{port}/#v=1&map=map/{}", fragment(settings.as_deref()));
    print(format!("{address}\n"))?;
    tell("Open that address. Ctrl+C stops the server.");
    if !args.no_open && std::io::stdout().is_terminal() {
        // Where this fails, the printed address serves.
        open::that_in_background(&address);
    }
    server::serve(listener, &site, files).map_err(|cause| Error::Io(format!("the server stopped: {cause}")))
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    listener.map_err(|cause| Error::Option { name: "port".into(), reason: cause.to_string() })
}

/// `&key=value` for each saved setting that is not at its default, the playground's own included.
fn fragment(settings: Option<&str>) -> String {
    let values: serde_json::Map<String, Value> =
        settings.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    let defaults = Settings::default().values();
    let pair = |(key, value): (&String, &Value)| {
        let is_default =
            defaults[key] == *value || value.as_f64().is_some_and(|v| defaults[key].as_f64() == Some(v));
        let text = match value {
            _ if is_default || ["version", "v", "level", "map", "local"].contains(&key.as_str()) => {
                return None;
            }
            Value::String(text) => text.clone(),
            Value::Number(_) | Value::Bool(_) => value.to_string(),
            _ => return None,
        };
        Some(format!("&{}={}", utf8_percent_encode(key, ESCAPED), utf8_percent_encode(&text, ESCAPED)))
    };
    values.iter().filter_map(pair).collect()
}
