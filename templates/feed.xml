<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="fr">
<id>{{ site.url }}</id>
<title>{{ site.title|typo }}</title>
{% if site.description %}
<subtitle>{{ site.description|typo }}</subtitle>
{% endif %}
<link rel="self" href="{{ address }}"/>
<link rel="alternate" type="text/html" href="{{ site.url }}"/>
<updated>{{ updated }}T00:00:00Z</updated>
<author><name>{{ site.byline or site.title }}</name></author>
{% for entry in entries %}
<entry>
<id>{{ entry.address }}</id>
<title>{{ entry.title }}</title>
<link rel="alternate" type="text/html" href="{{ entry.address }}"/>
<published>{{ entry.published }}T00:00:00Z</published>
<updated>{{ entry.updated }}T00:00:00Z</updated>
{% if entry.author %}
<author><name>{{ entry.author }}</name></author>
{% endif %}
{% if entry.summary %}
<summary>{{ entry.summary }}</summary>
{% endif %}
</entry>
{% endfor %}
</feed>
