//! The frame of a web page that needs no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The style sheet goes in as it is, so it is `'static`: never a user's text.
pub(crate) fn page(title: &str, style: &'static str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
        "\n"
    };
    page.into_string()
}
