//! The fuzz targets' parsers on seeded mutations.

use crate::parsers::PARSERS;

const EXTREMES: [&[u8]; 9] = [
    b"-1",
    b"0",
    b"1e39",
    b"4294967295",
    b"99999",
    b"../",
    b"\xff\xff\xff\xff",
    b"\0\0\xc0\x7f",
    b"\0\0\0\0",
];

fn mutate(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let at = random.usize(..=bytes.len());
    let end = (at + random.usize(..5)).min(bytes.len());
    match random.u8(..8) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 | 3 => drop(bytes.splice(at..end, random.choice(EXTREMES).unwrap().iter().copied())),
        4 | 5 => bytes[at..end]
            .iter_mut()
            .filter(|byte| byte.is_ascii_digit())
            .for_each(|byte| *byte = random.u8(b'0'..=b'9')),
        _ => bytes[at..end].iter_mut().for_each(|byte| *byte ^= 1 << random.u8(..8)),
    }
}

#[test]
fn no_parser_panics_or_refuses_without_a_cause() {
    for parser in PARSERS {
        let (seeds, mut random) = ((parser.seeds)(), fastrand::Rng::with_seed(9));
        for seed in &seeds {
            assert_eq!((parser.run)(seed), Ok(()), "{}", parser.name);
        }
        let mut refused = 0;
        for _ in 0..1000 {
            let mut bytes = random.choice(&seeds).unwrap().clone();
            (0..random.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
            if let Err(error) = (parser.run)(&bytes) {
                assert!(error.to_string().len() > 10, "{}: {error:?}", parser.name);
                refused += 1;
            }
        }
        assert!((1..1000).contains(&refused), "{} refused {refused} of 1000", parser.name);
    }
}
