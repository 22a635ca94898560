"""Sign-in links, the list of staff, and the connection to the mail server."""

import re
import ssl
from functools import partial

import pytest
from aiosmtpd.smtp import AuthResult
from support import append, call, rows_of, write

import autograder
from autograder import InputError
from autograder.staff.gradebook.staff import read_staff
from autograder.staff.workflows import mail


@pytest.fixture
def invite(course):
    return partial(autograder.invite, course=course)


@pytest.fixture
def who(site):
    def signed_in(link):
        account = site.server.accounts.signed_in(link.rpartition("/")[2])
        return account and (account.id, account.role)

    return signed_in


def test_links_go_into_a_private_file_and_not_into_the_record(invite, who, course, tmp_path, edit):
    edit("roster.csv", "eve,Eve Sample,", "eve,Eve Sample,=1+1")
    invite(out=tmp_path / "links.csv")
    rows = {row["id"]: row for row in rows_of(tmp_path / "links.csv")}
    assert [who(rows[name]["link"]) for name in ("lee", "tam", "ann")] == [
        ("lee", "lecturer"),
        ("tam", "assistant"),
        ("ann", "student"),
    ]
    assert rows["eve"]["email"] == "'=1+1"
    assert (tmp_path / "links.csv").stat().st_mode & 0o777 == 0o600
    assert rows["ann"]["link"][-64:].encode() not in (course / "term.sqlite").read_bytes()
    assert who(rows["ann"]["link"][:-1]) is None


def test_a_second_invite_ends_no_link_and_replaces_no_file(invite, who, course, tmp_path):
    first = invite(out=tmp_path / "1.csv").links
    append(course / "roster.csv", "fay,Fay Sample,,\n")
    with pytest.raises(InputError, match="Name a new file"):
        invite(out=tmp_path / "1.csv", again=True)
    assert list(invite(out=tmp_path / "2.csv").links) == ["fay"]
    assert all(map(who, first.values())) and len(rows_of(tmp_path / "1.csv")) == 7


def test_a_link_is_withdrawn_and_made_again_only_by_name(invite, who, tmp_path):
    old = invite(out=tmp_path / "1.csv").links
    assert who(old["ann"])
    invite("ann", withdraw=True)
    assert who(old["ann"]) is None
    assert invite(out=tmp_path / "2.csv").links == {}
    new = invite(["ann", "bob@example.org"], out=tmp_path / "2.csv").links
    assert [bool(who(link)) for link in (*new.values(), old["ann"], old["bob"])] == [True, True, False, False]


def test_changes_to_the_files_apply_at_once(invite, who, tmp_path, course, edit):
    links = invite(out=tmp_path / "1.csv").links
    assert all(map(who, links.values()))
    write(course, {"roster.csv": "id,status\nann,dropped\nbob,\ntam,\n"})
    edit("staff.csv", "lecturer", "assistant")
    append(course / "staff.csv", "cyd,Cyd Sample,,lecturer\n")
    found = {name: who(link) for name, link in links.items() if who(link)}
    assert found == {"lee": ("lee", "assistant"), "bob": ("bob", "student")}
    with pytest.raises(InputError, match="both have tam"):
        invite(out=tmp_path / "2.csv")
    write(course, {"staff.csv": "id,role\nlee,boss\n"})
    assert who(links["bob"])


def test_the_staff_are_read_as_a_spreadsheet_saves_them(tmp_path):
    text = "Our staff;;\r\nRole;E-mail;Name\r\n Lecturer ;zoe@example.org;Zoë Sample\r\n;;\r\n"
    write(tmp_path, {"Staff.csv": text.encode("cp1252")})
    assert [(person.id, person.name, role) for person, role in read_staff(tmp_path)] == [
        ("zoe@example.org", "Zoë Sample", "lecturer")
    ]
    write(tmp_path, {"Staff.csv": "id,role\nzoe,\n"})
    with pytest.raises(InputError, match="line 2.*`assistant` or `lecturer`"):
        read_staff(tmp_path)


def test_the_staff_stay_for_a_new_term_and_their_links_do_not(invite, course, make_site, tmp_path):
    link = invite(out=tmp_path / "1.csv").links["lee"]
    autograder.new_term("old", first_due="2021-03-01", course=course)
    accounts = make_site().server.accounts
    assert [each.id for each in accounts.everyone()] == ["lee", "tam"]
    assert accounts.signed_in(link[-64:]) is None and (course / "terms/old/staff.csv").exists()


def test_mailed_links_work_and_a_second_run_sends_only_the_rest(invite, who, mail_server):
    inbox = mail_server()
    inbox.refusals["bob@example.org"] = "421 Too many messages"
    done = invite(mail=True)
    assert "Too many" in done.delivery.problem and list(done.not_mailed) == ["eve"]
    inbox.refusals.clear()
    invite(mail=True)
    assert inbox.people == ["lee", "tam", "ann", "bob", "cyd", "dee"]
    links = [re.search(r"http\S+", each.mail.get_content())[0] for each in inbox.messages]
    assert [who(link)[0] for link in links] == inbox.people


def test_peoples_text_adds_no_header_and_no_recipient(invite, mail_server, course):
    title = r'"Zählen\r\nBcc: x@example.org =?utf-8?q?=0ABcc:_y?="'
    roster = 'id,email\nann,"ann@example.org, x@example.org"\nbob,b@example.org\ncyd,B@example.org\n'
    write(course, {"assignments/course.yaml": f"title: {title}\n", "roster.csv": roster})
    inbox = mail_server()
    assert list(invite(mail=True).not_mailed) == ["ann", "bob", "cyd"]
    message = inbox.messages[0].mail
    assert inbox.people == ["lee", "tam"] and "Bcc" not in message
    assert message["Subject"].startswith("Zählen Bcc: x@example.org") and "\n" not in message["Subject"]


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    options = (
        "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=sample"
    )
    call("openssl", "req", *options.split(), "-addext", "subjectAltName=IP:127.0.0.1", cwd=folder)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert", folder / "key")
    return folder / "cert", context


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("kind", ["smtps", "starttls", "untrusted", "plain"])
def test_a_password_goes_to_another_host_only_through_tls(
    invite, mail_server, certificate, monkeypatch, kind
):
    """The server is on the loopback address, and is declared to be elsewhere."""
    logins, (file, context) = [], certificate

    def authenticator(server, session, envelope, mechanism, data):
        logins.append((data.login, data.password))
        return AuthResult(success=True)

    monkeypatch.setattr(mail, "is_loopback", lambda host: False)
    if kind != "untrusted":
        monkeypatch.setenv("SSL_CERT_FILE", str(file))
    options = {"smtps": {"ssl": context}, "plain": {}}.get(kind, {"tls_context": context})
    prefix = f"{'smtps' if kind == 'smtps' else 'smtp'}://me%40here:se%2Fcret@"
    inbox = mail_server(prefix, authenticator=authenticator, auth_require_tls=False, **options)
    done = invite("ann", mail=True)
    if kind in ("smtps", "starttls"):
        assert (logins, inbox.people) == ([(b"me@here", b"se/cret")], ["ann"])
    else:
        assert (logins, inbox.people) == ([], [])
        assert re.search("no encryption|certificate verify failed", done.delivery.problem)


@pytest.mark.parametrize(
    "url", ["smtp://me:sesame/x@127.0.0.1", "smtp://me:12#sesame@127.0.0.1", "me:sesame"]
)
def test_a_wrong_setting_is_refused_without_its_password(monkeypatch, url):
    monkeypatch.setenv("TOKENGRADE_SMTP", url)
    with pytest.raises(InputError, match="Set TOKENGRADE_SMTP") as error:
        mail.MailServer.from_environment()
    assert "sesame" not in str(error.value)
