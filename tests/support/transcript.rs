use firmware_model::Report;

/// Whether the console's `text` is a fair print of the model's reports, which hold no welcome.
///
/// Every report must be there, in order, but for a board that is followed at once by another: those
/// two may share a print.
pub fn is_fair_print_of(text: &str, reports: &[Report]) -> bool {
    let [report, later @ ..] = reports else { return text.is_empty() };
    let rest = text.strip_prefix(&report.text().unwrap().replace('\n', "\r\n"));
    let may_share = matches!(reports, [Report::Board(_), Report::Board(_), ..]);
    rest.is_some_and(|rest| is_fair_print_of(rest, later))
        || (may_share && is_fair_print_of(text, later))
}
