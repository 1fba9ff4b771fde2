"""Rare markup on which Chromium has rules of its own. It uses the generated pages' styles and tags."""

ODDITIES = {
    "inline_details": "<details style=display:contents>a</details>10<details open style=display:inline><summary>s</summary>a</details>b",
    "summary_with_a_role": "<details open><summary role=grid></summary></details>",
    "kept_hidden_blocks": "a<p lang=de inert>x</p>b<x-open><p aria-hidden=true>x</p>c</x-open>d<p inert class=before>x</p>e<table inert><tr><td>x</table>f<p inert>x</p>g<li inert>x</li>h",
    "hidden_controls": "a<h1 aria-hidden=true>x</h1>b<button aria-hidden=true>x</button>c<button style=visibility:hidden>x</button>d<b aria-hidden=true><label class=clear></label></b>e",
    "empty_but_active": "<span draggable=true></span><table><caption onmouseover=1></caption></table><input type=file required draggable=true>",
    "counters_in_names": "<a href=/><span class=count><hr><code></code> it</span></a><fieldset><legend class=count> 10 </legend></fieldset>",
    "inert_in_names": "<h3><span inert><select multiple><option>x</select></span></h3><a href=/><q inert><label>it</label></q></a><a inert id=c>10</a><label><input aria-labelledby=c> b</label>",
    "reference_in_a_reference": "<ol id=b>lamp <li aria-labelledby=b></ol><button aria-labelledby=b></button><x-closed id=d><x-switch aria-labelledby=d></x-switch> it</x-closed>",
    "folded_label": "<details><p id=c>Café</p></details><input aria-labelledby=c>",
    "label_of_two": "<details aria-labelledby=d></details><label class=count id=d><input type=submit></label>",
    "date_in_a_label": "<div id=a><label><input type=date>Café</label></div><button aria-labelledby=a></button>",
    "editors": "<h3><x-open contenteditable></x-open></h3><div contenteditable><dialog open></dialog><table><tr><td tabindex=-1>a</table></div>",
    "odd_textboxes": "<img alt=Photo role=textbox><svg role=textbox><title>Drawn</title></svg><textarea role=dialog></textarea>",
    "odd_roles": "<svg role=heading tabindex=-1></svg><ul role=nonsense><li>Desk</ul><div role=menuitem><table role=none><caption>a</caption><tr><td>b</table></div>",
    "titles": "<x-plain title=Tip>it</x-plain><a href=/ title=Tip>&nbsp;</a><table><tr><th>h<td title=Tip><br></table>",
    "no_box": "<a href=/ role=progressbar style=display:contents></a><table style=display:contents><tr><td style=display:contents tabindex=0></table>",
    "inline_cell": "<table class=ruled><tr><td></td><td style=display:inline></td></table>",
    "clickables_in_rows": "<table><tr><th>h<tr><td>a<span onclick=1>b</span>c<tr><td>2 <dl style=cursor:pointer aria-label=Said><dd></dl></table>",
    "unprinted_in_rows": "<table><tr><th>h<tr><td>a<td><span role=separator>b</span></table><p tabindex=-1 aria-labelledby=c></p><div id=c><table><tr><td>a<th>b</table></div>",
}  # fmt: skip
