use firmware_model::Report;

/// Whether the console's `text` is a fair print of the model's reports, which hold no welcome.
///
/// Every report must be there, in order, but for a board that is followed at once by another: those
/// two may share a print.
pub fn is_fair_print_of(text: &str, reports: &[Report]) -> bool {
    unmatched(text, reports).is_none()
}

/// Of a print that is not fair, what is left of both where they part.
pub fn unmatched<'a>(text: &'a str, reports: &'a [Report]) -> Option<(&'a str, &'a [Report])> {
    let [report, later @ ..] = reports else {
        return (!text.is_empty()).then_some((text, reports));
    };
    let printed = match text.strip_prefix(&report.text().unwrap().replace('\n', "\r\n")) {
        Some(rest) => unmatched(rest, later)?,
        None => (text, reports),
    };
    if !matches!(reports, [Report::Board(_), Report::Board(_), ..]) {
        return Some(printed);
    }
    Some(std::cmp::min_by_key(printed, unmatched(text, later)?, |(rest, _)| rest.len()))
}
