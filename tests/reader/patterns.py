"""Markup that real sites have, and that the generated pages do not."""

PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
SR_ONLY = "<style>.sr { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0); white-space: nowrap }</style>"
# A form's fields take the place of its properties of the same name.
SHADOWING = (
    "id name style children childNodes firstChild nextSibling previousSibling parentNode parentElement localName tagName attributes "
    "getAttribute matches closest contains querySelector querySelectorAll getRootNode shadowRoot assignedSlot innerText textContent "
    "isContentEditable contentEditable control labels type value role title hidden checkVisibility getClientRects getBoundingClientRect "
    "childElementCount isConnected ownerDocument editContext popoverTargetElement data host nodeType clientHeight clientWidth"
)  # fmt: skip


def custom(tag, body):
    return f"<script>customElements.define('{tag}', class extends HTMLElement {{ static formAssociated = true; constructor() {{ super(); {body} }} }})</script>"


PATTERNS = {
    "screen_reader_text": f"{SR_ONLY}<a href=/ class=sr>Skip</a><button><span aria-hidden=true>×</span><span class=sr>Close</span></button>"
    "<a href=/>Inbox<span class=sr>(3 new)</span></a><label class=sr for=q>Query</label><input id=q>",
    "fields_named_as_properties": "<main><form aria-label=Odd onclick=1 style='cursor: pointer'><h2>Head</h2>"
    + "".join(f"<input name={name} aria-label={name}> " for name in SHADOWING.split())
    + "<button>Send</button></form><form><b>In</b> <input name=getRootNode><input name=childElementCount><input name=isContentEditable></form></main>",
    "date_and_time_fields": "".join(
        f"<label>{kind} <input type={kind} value='{value}'></label><input type={kind} required><input type={kind} disabled title=T><input type={kind} readonly>"
        for kind, value in (("date", "2024-03-15"), ("time", "10:30"), ("month", "2024-03"), ("week", "2024-W03"), ("datetime-local", "2024-03-15T10:30"))
    ),
    "field_validity": "<input type=email value=no><input type=url value=no><input pattern=a+ value=b><input type=number min=5 value=1>"
    "<select required><option value=''>Pick<option>A</select><input type=checkbox required><input type=radio name=r required><textarea required></textarea>"
    "<input type=file required multiple><form novalidate><input type=email value=no></form><input type=tel value=' 1 2 '><input maxlength=1 value=abc>",
    "selects": "<select><optgroup label=Fruit><option>Apple<option label=P>Pear</optgroup><optgroup label=Off disabled><option>Nut</optgroup><hr><option hidden>Gone</select>"
    "<select size=3><option selected>A<optgroup label=G><option>B</optgroup></select><select multiple><option selected>A<option selected>B</select><select></select>"
    "<select><option disabled selected hidden>Choose<option style='display: none'>None<option>  Two  words </select><input list=l value=x><datalist id=l><option>One</datalist>",
    "a_customised_select": "<style>select, ::picker(select) { appearance: base-select }</style>"
    "<select aria-label=Pet><button><selectedcontent></selectedcontent></button><option><span aria-hidden=true>*</span> <b>Cat</b><option>Dog</select>",
    "media": f"<video controls width=200>Old</video><audio controls></audio><video aria-label=Clip></video><audio></audio><picture><source srcset={PIXEL}><img alt=Pic src={PIXEL}></picture>"
    "<canvas aria-label=Chart></canvas><canvas><button>Fallback</button> text</canvas><object>Inside</object><embed><meter value=.4>40%</meter><meter min=1 max=9 value=3 aria-label=M></meter>",
    "images": f"<img src={PIXEL}><img src={PIXEL} width=40 height=40><img src=/none.png alt=Broken><img src=/none.png><img src={PIXEL} title=Tip><img alt=' '>"
    f"<img src={PIXEL} usemap=#m width=50 height=50 alt=Map><map name=m><area href=/a alt=North coords=0,0,9,9><area href=/b coords=9,9,20,20></map>"
    f"<figure><img src={PIXEL} alt=Cat><figcaption>A cat</figcaption></figure><a href=/><img src={PIXEL}></a><input type=image src={PIXEL}><span role=img aria-label=Smile>🙂</span>",
    "drawings": "<svg hidden><symbol id=s><title>Star</title><path d='M0 0h9v9z'/></symbol></svg><button><svg width=9 height=9><use href=#s /></svg></button>"
    "<svg width=99 height=40><g><text y=15>Sales <tspan>2024</tspan></text><text y=30>Q1</text></g><rect width=9 height=9 onclick=1 /><a href=/><circle r=4 /></a></svg>"
    "<svg width=99 height=40><foreignObject width=99 height=40><p>In <button>it</button></p></foreignObject></svg><a href=/><svg aria-hidden=true width=9 height=9></svg> Go</a>",
    "mathematics": "<p>So <math><mi>x</mi><mo>=</mo><mfrac><mn>1</mn><mn>2</mn></mfrac></math> holds</p><math display=block alttext=Root><msqrt><mi>ab</mi></msqrt></math>"
    "<math><semantics><mi>y</mi><annotation encoding=tex>y</annotation></semantics></math><p>H<sub>2</sub>O <ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby></p>",
    "inline_markup": "<p><kbd>Ctrl</kbd>+<kbd>C</kbd> <samp>s</samp> <var>v</var> <cite>c</cite> <dfn>d</dfn> <bdi>b</bdi> <bdo dir=rtl>o</bdo> <data value=1>n</data> <u>u</u> <s>s</s> "
    "<ins>i</ins> <mark>m</mark> <abbr title=Long>L</abbr> a<wbr>b soft&shy;ly zero&#8203;width <font color=red>f</font> <tt>t</tt> <nobr>n b</nobr></p><center>Mid</center><marquee>Run</marquee>"
    "<p dir=rtl>שלום <b>עולם</b> 12</p><p>日本\n語</p><p>a&emsp;b&thinsp;c</p><hgroup><h1>A</h1><p>B</p></hgroup><search><input></search><menu><li>M</menu>",
    "white_space": "<pre>\n  a\tb\n\n<b>c</b> \n</pre><p style='white-space: pre-wrap'>  x  \n y</p><p style='white-space: pre-line'>a \n  b</p><p style='white-space: nowrap'>a \n b</p>"
    "<pre><code><span>def</span> <span>f</span>():\n    <span>pass</span>\n</code></pre><p>a<br><br>b <br> c</p><button>a<br>b</button><h2>a <!-- c --> <!-- d -->b</h2><p><b>a</b> <!-- c --> <b>b</b></p>",
    "text_styles": "<style>.f::first-letter { text-transform: uppercase; float: left } .l::first-line { text-transform: uppercase } .m li::marker { content: '> ' }</style>"
    "<p class=f>lower case</p><p class=l>first line</p><p style='font-variant: small-caps'>Small</p><p style='text-transform: capitalize'>o'neil and-co éa</p><p lang=tr style='text-transform: uppercase'>iyi</p>"
    "<p style='width: 30px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap'>A long line here</p><ul class=m><li>One</ul><p style='font-size: 0'>Tiny</p><input value=low style='text-transform: uppercase'>"
    "<p style='display: -webkit-box; -webkit-line-clamp: 1; -webkit-box-orient: vertical; overflow: hidden; width: 30px'>many many words</p><div style='columns: 2'>a <b>b</b><p>c</div>",
    "generated_content": f"<style>.q::before {{ content: open-quote }} .i::before {{ content: url({PIXEL}) }} .n::after {{ content: '\\a x'; white-space: pre }} .r::after {{ content: ' *' }}"
    ".b li + li::before { content: '/'; padding: 4px } .b { display: flex; list-style: none } .e::before { content: ''; display: inline-block; width: 9px; height: 9px }</style>"
    "<p class=q>Q</p><a href=/ class=i>Icon</a><p class=n>N</p><label class=r for=a>Name</label><input id=a><ol class=b><li><a href=/>Home</a><li>Here</ol><button class=e>Dot</button><p><q>a <q>b</q></q></p>",
    "style_rules": "<style>@import url('data:text/css,.imp::after { content: \"Imp\" }'); .md\\:x::before, #Id::after { content: 'A' } [data-k] > *::before { content: 'B' }"
    "@media (min-width: 1px) { @layer l { .nest { & span::after { content: 'C' } &::before { @supports (color: red) { content: 'D' } } } } } :is(.one, .two)::after { content: var(--v, 'E') }"
    ".up > span { text-transform: uppercase } .off span + span { display: none } :where(.blk) { display: block } .hand { cursor: pointer }</style>"
    "<button class=imp>a</button><button class=md:x>b</button><button id=Id>c</button><button data-k><span>d</span></button><button class=nest><span>e</span></button><a href=/><span class=two>f</span></a>"
    "<p class=up><span>g</span><p class=off><span>h</span><span>i</span><p>j<span class=blk>k</span><p>l <span class=hand>m</span><p style='display: flex'><span>n</span><span>o</span>"
    "<p class=moved>p<span>q</span><p class=heard>r <span>s</span><p>t<code class=made>u</code></p><script>const one = (css) => document.querySelector(css);"
    "one('.moved span').animate({ visibility: 'hidden' }, { duration: 0, fill: 'both' }); one('.heard span').onclick = () => 1;"
    "document.adoptedStyleSheets = [new CSSStyleSheet()]; document.adoptedStyleSheets[0].replaceSync('.made::before { content: \"F\" }')</script>",
    "scoped_rules": "<style>@scope (.card) { :scope::before { content: 'In' } span { display: block } }</style><button class=card>a<span>b</span></button><p style='-webkit-text-security: disc'><span>c</span>",
    "replaced_content": f"<style>.said {{ content: url({PIXEL}) / 'Styled' }} .logo {{ content: url({PIXEL}) }}</style><p>a <span class=logo>in</span> c<a href=/ class=logo>Logo</a><button class=said>y</button><img class=said alt=Own>",
    "tables": "<table><tr><td>a<td>b<tr><td>c<td>d</table><table role=presentation><tr><td>Mail<td><a href=/>x</a></table><table><tr><td><table border><tr><td>in<td>ner</table></table>"
    "<table role=grid><tr aria-selected=true><th aria-sort=ascending>H<td tabindex=0>g</table><table style='display: block'><thead><tr><th>A<th>B<tbody><tr style='display: flex'><td>1<td>2</table>"
    "<div style='display: table'><div style='display: table-row'><div style='display: table-cell'>x</div><div style='display: table-cell'>y</div></div></div>"
    "<table><tr><th>A<th>B<tr style='visibility: collapse'><td>1<td>2<tr hidden><td>3<tr><td colspan=2></table><table cellpadding=2 bgcolor=red><tr><td>p<td>q</table>"
    "<div role=table aria-label=T><div role=rowgroup><div role=row><span role=columnheader>H</span><span role=cell>c</span></div></div></div>",
    "popups": "<button popovertarget=p>Open</button><div id=p popover>Tip <button>In</button></div><div popover=manual id=m>Shown</div><dialog open>Plain</dialog>"
    "<div role=dialog aria-modal=true aria-label=M><button>Ok</button></div><details name=a open><summary><h3>One</h3></summary>x</details><details name=a><summary>Two</summary>y</details>"
    "<div hidden=until-found>Later</div><script>m.showPopover()</script>",
    "a_focused_aria_modal": "<button>Behind</button><div role=dialog aria-modal=true aria-label=M><button id=b>Ok</button></div><script>b.focus()</script>",
    "a_modal": "<a href=/>Behind</a><div onclick=1>Card</div><main><dialog id=d aria-labelledby=t><h2 id=t>Sure?</h2><form method=dialog><button>Ok</button></form></dialog></main><script>d.showModal()</script>",
    "comboboxes": "<input role=combobox aria-expanded=true aria-controls=l aria-activedescendant=o id=c aria-label=C value=A><ul role=listbox id=l><li role=option id=o>Ant<li role=option aria-disabled=true>Bee</ul>"
    "<div role=combobox aria-expanded=false tabindex=0 aria-label=D>Chosen</div><button role=combobox aria-haspopup=listbox>Pick</button><div role=combobox aria-owns=k><input></div><ul id=k role=listbox><li role=option>K</ul>"
    "<button aria-haspopup=menu>Menu</button><script>c.focus()</script>",
    "editors": "<div contenteditable role=textbox aria-multiline=true><h1>T</h1><ul><li>a<li><a href=/>b</a></ul><p><br></p><span contenteditable=false><button>Chip</button></span></div>"
    "<div contenteditable=plaintext-only>a\nb</div><h1 contenteditable>Title</h1><div contenteditable></div><table><tr><th>H<tr><td contenteditable>c</table><div role=textbox>Fake</div>",
    "labels": "<label for=a>One</label><label for=a>Two</label><input id=a><label><b>Bold</b> <input type=radio> tail</label><label for=x>Lost</label><label>Both <input> <input></label>"
    "<span id=h hidden>Hid <b>den</b></span><button aria-labelledby='h s' id=s>Self</button><input aria-labelledby=none title=T><label>Every <input type=number value=2> days <select><option>UTC</select></label>"
    "<label for=c>Flash <input value=3> times</label><input type=checkbox id=c><input aria-describedby=h placeholder=P><label>Out <output>4</output></label><label>Load <progress></progress></label>",
    "element_internals": custom("x-box", "Object.assign(this.attachInternals(), { role: 'checkbox', ariaChecked: 'true' }); this.tabIndex = 0")
    + custom("x-range", "Object.assign(this.attachInternals(), { role: 'slider', ariaValueNow: '4', ariaLabel: 'Loud' })")
    + custom("x-list", "this.attachInternals().role = 'list'") + custom("x-item", "this.attachInternals().role = 'listitem'")
    + custom("x-head", "Object.assign(this.attachInternals(), { role: 'heading', ariaLevel: '3' })")
    + "<label>Agree <x-box></x-box></label><x-box disabled>Off</x-box><x-range></x-range><x-list><x-item>a</x-item><x-item>b</x-item></x-list><x-head>Head</x-head>",
    "shadow_roots": "<div><template shadowrootmode=closed><h2><slot name=t>None</slot></h2><p><template shadowrootmode=open><button>Deep</button></template></p><slot></slot></template><i slot=t>Title</i>Rest<b slot=no>Lost</b></div>"
    "<div tabindex=0><template shadowrootmode=open shadowrootdelegatesfocus><label for=i>In</label><input id=i><style>:host::before { content: 'Pre' }</style></template></div>",
    "reflected_references": "<span id=a>Far</span><input id=i><div id=l role=listbox></div><script>i.ariaLabelledByElements = [a]; l.ariaLabel = 'Set'</script>",
    "scrollers": "<div style='height: 20px; overflow: auto'><p>a<p>b<p>c</div><pre style='width: 20px; overflow: auto'>a long line</pre><ul style='height: 9px; overflow: scroll'><li>a<li>b</ul>"
    "<div style='height: 0; overflow: hidden'><a href=/>Folded</a></div><div style='position: absolute; left: -9999px'>Away</div><div style='content-visibility: hidden'>No</div>",
    "skipped_content": "<section style='content-visibility: auto'><button>Near</button></section><p style='height: 9000px'></p><section style='content-visibility: auto' aria-label=Far><h2>Head</h2><button>Pay</button></section>",
    "roles": "<div role=feed><div role=article>A</div></div><p role=note>N</p><p role=log>L</p><p role=timer>T</p><p role=marquee>M</p><div role=application aria-label=App>x</div><div role=document>D</div>"
    "<div role=menubar><a role=menuitem href=/>I</a><p role=menuitemradio aria-checked=true>R</div><div role=treegrid><div role=row aria-expanded=true aria-level=1><p role=gridcell>g</div></div>"
    "<p role=doc-abstract>Abs</p><p role=doc-pagebreak aria-label=7></p><p role=term>t</p><p role=definition>d</p><p role=math aria-label=Sum>1+1</p><p role=meter aria-valuenow=3></p><p role=scrollbar aria-valuenow=3></p>"
    "<p role=spinbutton aria-valuenow=3 tabindex=0>3</p><p role=searchbox>s</p><p role=separator tabindex=0 aria-valuenow=5></p><p role=figure aria-label=F>f</p><p role=blockquote>q</p><p role=text>t <b>x</b></p><p aria-live=polite>Live</p>"
    "<input type=checkbox role=switch checked><input type=checkbox role=button aria-pressed=true><input type=radio role=tab><input type=text role=spinbutton value=4><input role=searchbox><input type=button role=link value=L><select role=menu><option>a</select>",
    "cards": "<a href=/><div><h3>Lamp</h3><p>£4</p><span>New</span><span>Hot</span></div></a><button><div>One</div><div>Two</div></button><a href=/><ul><li>a<li>b</ul></a>"
    "<a href=/><table><tr><th>a<td>b</table></a><a href=/><article><h2>T</h2>x</article></a><h2>Title<a href=#t style='visibility: hidden'>¶</a></h2><a href=/>" + "<b>w</b> " * 120 + "</a>",
    "framesets_and_frames": "<iframe srcdoc='<title>Inner</title><p>x'></iframe><iframe role=none srcdoc=y></iframe><iframe aria-hidden=true srcdoc=z></iframe><iframe name=n tabindex=-1 srcdoc=w></iframe>"
    "<object data='data:text/html,<button>O</button>'></object><iframe sandbox srcdoc='<button>S</button>'></iframe><noscript>No script</noscript>",
}  # fmt: skip
