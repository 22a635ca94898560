"""Notice a person's name that a wrong text encoding has garbled.

Nothing in a file says that it is in Windows-1252. But if it is in another encoding, its letters turn up where no
name from western Europe has them. Each example below shows a name and what becomes of it.
"""

import regex

from autograder.staff.formats.tables import TableLine

_DAMAGED = regex.compile(
    r"""
      [\ufffd\x80-\x9f] | \?[\p{L}?]           # a program has replaced a letter
    | [Â-Å][¡-¿€‚ƒ„…†‡ˆ‰‹‘“”•˜™›]              # José, JosÃ©
    | [À-ÿ]{4}                                 # Иван, Èâàí
    | [£¥¹³¿¾¼¯§±¶‡ˆ‰‹›˜ƒ]\p{L} | \p{L}[¹³¿¾¼¯§±¶‡ˆ‰‹›˜ƒ]  # Michał, Micha³
    """,
    regex.VERBOSE,
)
_OUT_OF_PLACE = regex.compile(
    r"""
      [^\x00-\x7f\p{L}\xa0´’‘“”–·ªº] | [µƒˆ]   # Sánchez, S‡nchez
    | \p{L}\?                                  # Michał, Micha?
    | \p{L}[´‘“–]\p{Ll} | \p{L}[’”]\p{Ll} | \p{Ll}‘  # García, Garc’a
    | \p{Ll}(?<!\b[hnt])[À-ÞŠŒŽŸ] | \p{Lu}[À-ÞŠŒŽŸ]\p{Ll} | OÕ  # José, JosŽ
    | [ªº]\p{L} | \p{Ll}º                      # Mureş, Mureº
    | \b[À-ÿ]{2,}\b                            # Ян, ßí
    | \bÈ(?![vV]|ri) | \bÐ | Þ(?:[aü]|e[^óy]) | \bÝ(?!r)    # Černý, Èerný
    | (?i:
          è[aeiouáéíý] | [aeáéí]è | (?<!n)oè | iè(\b|k)  # Kučera, Kuèera
        | iæ | æi\b | [ae]æ                     # Petrović, Petroviæ
        | [aeiouyáéí]ø | ø[áéíý] | øe[jmzšž] | [pk]øi | øich  # Dvořák, Dvoøák
        | ñ(?![aeiouáéíóú]) | ê[bdgkp] | œ(?![ui])  # Kamiński, Kamiñski
        | [ìù]\p{L} | [aeiouá]ò | ò[aeouá]     # Němec, Nìmec
        | õ(?!e) | zû | û[csz] | ã[^\Waeios]   # Gergő, Gergõ
        | [yiü]þ[aeiý] | baþ | þ[^\Waeiouyáéíóújrv] | ý(?![rðvsb])\p{L} | oð[alu] | ð[cç] | iðit  # Yılmaz, Yýlmaz
        | [^\Waeiouyáéíóúý]š[b-df-hj-np-tv-z] | \bç[glmnr] | \bê  # Björn, Bjšrn
        | (?<!bron)[lnt]ë\b                    # Eglė, Eglë
      )
    """,
    regex.VERBOSE,
)


def check_name(line: TableLine, name: str, *, is_unicode: bool) -> None:
    if not is_unicode and _OUT_OF_PLACE.search(name):
        raise line.error(
            f"the name {name!r} seems to be in a text encoding other than Windows-1252. "
            "Open the file in the program that made it, and save it as CSV UTF-8."
        )
    if _DAMAGED.search(name):
        raise line.error(
            f"the name {name!r} has lost letters to a wrong text encoding. "
            "Correct it, or download the list again, and save the file as CSV UTF-8."
        )
