//! Input past a limit gets a refusal that names the limit.

use crate::desk::Desk;
use crate::university::ITC;

fn joined(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

#[test]
fn each_limit_is_named_in_each_format() {
    let numbers = |count, separator| joined(count, separator, |number| number.to_string());
    let (thousand, courses) = (numbers(1000, ","), joined(1001, "", |exam| format!("{exam} 1\n")));
    let rooms = |count| joined(count, ",", |room| format!("r{room} = 9"));
    let itc_exams =
        |count| ITC.replace("[Exams:4]\n", &format!("[Exams]\n{}", "60, 9\n".repeat(count)));
    let cases = [
        ("p.toml", format!("exams = [{}]", numbers(100_001, ",")), "the most is 100000"),
        ("p.toml", "slots = 1001\nexams = ['A']".into(), "the most is 1000"),
        ("p.toml", format!("slots = 1000\nexams = [{}]", numbers(20_001, ",")), "may be 20000000"),
        ("p.toml", format!("exams = ['A']\nrooms = {{ {} }}", rooms(1001)), "the most is 1000"),
        ("p.toml", format!("conflicts = [[{thousand},1000]]"), "the most is 1000"),
        ("p.toml", format!("conflicts = [{}]", format!("[{thousand}],").repeat(41)), "20000000"),
        ("p.toml", format!("exams = ['{}']", "x".repeat(201)), "200 characters"),
        ("p.toml", "exams = ['A']\ncosts.split = 1000001".into(), "to 1000000"),
        ("p.toml", "#".repeat((16 << 20) + 1), "larger than 16 MiB"),
        ("p.toml", "exams = 'long.csv'".into(), "the most is 200000"),
        (
            "p.toml",
            format!(
                "exams = [{thousand}]\nslots = [{{ name = 1, penalty = 1e6 }}]\ncosts.slot-penalties = 1e6"
            ),
            "could cost more than",
        ),
        ("p.stu", "1\n".repeat(1_000_001), "the most is 1000000"),
        ("p.exam", itc_exams(200_000), "the most is 200000"),
        ("p.csv", format!("student,exams\ns1,{thousand},1000"), "the most is 1000"),
        ("p.stu", numbers(1001, " "), "the most is 1000"),
        ("p.stu", format!("{thousand}\n").repeat(41), "the most is 20000000"),
        ("p.exam", itc_exams(1001), "1001 exams for one student"),
        ("p.exam", itc_exams(100_000), "100004 exams"),
        (
            "p.exam",
            ITC.replace("[Rooms:2]\n", &format!("[Rooms]\n{}", "9, 0\n".repeat(999))),
            "1001 rooms",
        ),
    ];
    let desk = Desk::with(&[
        ("p.crs", &courses),
        ("long.csv", &format!("exam\n{}", numbers(200_001, "\n"))),
    ]);
    for (name, text, words) in cases {
        desk.write(name, &text);
        let said = desk.run(&format!("convert {name}"), 2).err;
        assert!(said.contains(words), "{words}\n{said}");
    }
}
