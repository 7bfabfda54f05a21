//! Command-line flags, derived from the options' own declarations.

use clap::{Arg, ArgAction, ArgMatches, Command};
use fogline::Result;
use fogline::import::{flag, set_typed};
use fogline::settings::{Field, Kind, Options};
use serde_json::Value;
use std::marker::PhantomData;

/// What was typed for the options `T`.
pub struct Flags<T> {
    typed: Vec<(String, String)>,
    options: PhantomData<T>,
}

impl<T: Options> Flags<T> {
    /// The defaults, changed by the flags.
    pub fn options(&self) -> Result<T> {
        self.over(T::default())
    }

    /// `options`, changed by the flags.
    pub fn over(&self, mut options: T) -> Result<T> {
        for (key, text) in &self.typed {
            set_typed(&mut options, key, &text.as_str().into())?;
        }
        Ok(options)
    }

    /// The key of a flag that was given, if any was.
    pub fn first(&self) -> Option<&str> {
        self.typed.first().map(|(key, _)| key.as_str())
    }
}

/// Options that are lists, and so may be given several times.
const LISTS: [&str; 4] = ["ignore", "keep", "wallLayer", "tileHeights"];

fn argument(field: Field) -> Arg {
    let mut help = field.help.trim_end_matches('.').to_owned();
    match &field.default {
        Value::String(text) if !text.is_empty() => help += &format!(" [default: {text}]"),
        Value::Number(number) => help += &format!(" [default: {}]", number.as_f64().unwrap_or_default()),
        _ => {}
    }
    let argument = Arg::new(field.key.clone())
        .long(flag(&field.key)[2..].to_owned())
        .help(help)
        .help_heading(field.group);
    let value = match field.kind {
        Kind::Switch => {
            return argument
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true")
                .value_name("BOOL");
        }
        Kind::Number { unit: "m", .. } => "METRES".into(),
        Kind::Number { unit: "°", .. } => "DEGREES".into(),
        Kind::Number { .. } | Kind::Integer { .. } => "N".into(),
        Kind::Choice { choices } => choices.join("|"),
        _ => "VALUE".into(),
    };
    let action = if LISTS.contains(&field.key.as_str()) { ArgAction::Append } else { ArgAction::Set };
    argument
        .value_name(value)
        .allow_hyphen_values(true)
        .action(action)
        .value_parser(clap::builder::NonEmptyStringValueParser::new())
}

impl<T: Options> clap::Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::fields().into_iter().map(argument)).args_override_self(true)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Options> clap::FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let typed = T::fields().into_iter().filter_map(|field| {
            let values: Vec<String> = matches.get_many::<String>(&field.key)?.cloned().collect();
            Some((field.key, values.join(",")))
        });
        Ok(Self { typed: typed.collect(), options: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
