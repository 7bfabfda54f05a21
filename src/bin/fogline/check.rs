//! `fogline check`.

use crate::heatmap;
use crate::output::{check_writable, print, replace_file};
use fogline::sight::accuracy::measure;
use fogline::{Error, Result, Sight, store};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A map's folder or zip
    map: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Draw where the map is worst: wrongly shown in orange, wrongly hidden in blue
    #[arg(long, value_name = "OUT.png")]
    image: Option<PathBuf>,
    /// Pairs of viewer and target to try
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    samples: u32,
    /// Picks other pairs
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: Args) -> Result<()> {
    if args
        .image
        .as_ref()
        .is_some_and(|path| !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")))
    {
        return Err(Error::Option {
            name: "image".into(),
            reason: "expected a name that ends in .png".into(),
        });
    }
    args.image.as_deref().map_or(Ok(()), check_writable)?;
    let sight = Sight::new(store::open(&args.map)?.map);
    let accuracy = measure(&sight, args.samples, args.seed);
    if accuracy.pairs == 0 {
        return Err(Error::Invalid(format!("{}: the level has no ground to measure on", args.map.display())));
    }
    let heat = heatmap::Heat::new(sight.level(), &accuracy.errors);
    if let Some(path) = &args.image {
        replace_file(path, &heat.draw()?)?;
    }
    if args.json {
        let values = json!({
            "pairs": accuracy.pairs,
            "wrong_share": accuracy.wrong_share,
            "wrongly_shown": accuracy.wrongly_shown,
            "wrongly_hidden": accuracy.wrongly_hidden,
            "wrong_share_within_10m": accuracy.wrong_share_within_10m,
            "visible_hidden_share": accuracy.visible_hidden_share,
            "asymmetric_share": accuracy.asymmetric_share,
            "worst": heat.worst(),
        });
        return print(format!("{values:#}\n"));
    }
    let shares =
        [accuracy.wrong_share, accuracy.wrongly_shown, accuracy.wrongly_hidden, accuracy.asymmetric_share];
    let [wrong, shown, hidden, swapped] = shares.map(|share| share * 100.0);
    let [near, lost] =
        [accuracy.wrong_share_within_10m, accuracy.visible_hidden_share].map(|share| share * 100.0);
    let worst = heat.worst().map(|at| format!("worst for viewers near x {:.1}, z {:.1}\n", at.x, at.y));
    print(format!(
        "wrong: {wrong:.2}% of {} pairs\n  wrongly shown: {shown:.2}%\n  wrongly hidden: {hidden:.2}%\n\
         wrong within 10 m: {near:.2}%\nvisible targets that are hidden: {lost:.2}%\n\
         swapping viewer and target changes the map's answer, but not the exact one: {swapped:.2}%\n{}",
        accuracy.pairs,
        worst.unwrap_or_default()
    ))
}
