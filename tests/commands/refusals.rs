//! Bad input is refused with its cause, and changes no file.

use crate::{BLUE_PLAN, started};

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = started();
    sandbox.write("enemy.ron", r#"Plan(orders: {"Pz3": DigIn})"#);
    sandbox.write("wet.ron", r#"Plan(orders: {"24": Move(to: (0, 0))})"#);
    sandbox.write("notes.txt", "eggs and milk");
    let refusals = [
        (
            "order game.save --side green idle.ron",
            "\"blue\" and \"red\"",
        ),
        ("order game.save --side blue enemy.ron", "no unit \"Pz3\""),
        ("order game.save --side blue wet.ron", "wet.ron:1:21"),
        ("order game.save --side blue missing.ron", "cannot be read"),
        ("new nowhere -o other.save", "crossroads"),
        ("new crossroads -o idle.ron", "left alone"),
        ("new crossroads -o no/such/folder.save", "cannot be written"),
        ("film game.save --turn 3", "no turn has been played"),
        ("watch game.save", "no film"),
        ("check idle.ron", "idle.ron:1:1"),
        ("play crossroads", "work without one"),
        ("open game.save", "work without one"),
        ("open notes.txt", "not a Hexreel save"),
        ("map crossroads -o idle.ron", "left alone"),
        ("generate -o game.save", "left alone"),
        ("generate --size 900x9 -o big.ron", "512"),
        ("import blue.ron -o imported.ron", "blue.ron"),
    ];
    for (words, cause) in refusals {
        let reason = sandbox.refusal(words);
        assert!(reason.contains(cause), "{words}: {reason}");
    }

    let mut misused = sandbox.command("sim crossroads --players rush");
    assert_eq!(misused.output().unwrap().status.code(), Some(2));
}

#[test]
fn a_cut_edited_or_newer_save_is_refused_with_its_cause() {
    let sandbox = started();
    let whole = String::from_utf8(sandbox.read("game.save")).unwrap();
    let cut = &whole[..whole.find(r#""history""#).unwrap()];
    let edited = whole.replacen(r#""strength":100"#, r#""strength":999"#, 1);
    let newer = whole.replacen(r#""hexreel_save":2"#, r#""hexreel_save":7"#, 1);
    let spoilt = [
        (cut, "cut short"),
        (&edited, "edited or damaged"),
        (&newer, "incompatible: it was saved in format 7"),
        (BLUE_PLAN, "not a saved game"),
    ];
    for (contents, cause) in spoilt {
        sandbox.write("spoilt.save", contents);
        let reason = sandbox.refusal("show spoilt.save");
        assert!(reason.contains(cause), "{cause}");
    }
}
