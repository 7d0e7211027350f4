// Settings that the reader and the schema must both accept, or both refuse.
#ifndef CUBBY_TESTS_SETTINGS_EXAMPLES_H
#define CUBBY_TESTS_SETTINGS_EXAMPLES_H

static const char full_settings[] =
    "{'$schema':'x','comment':['any'],'defaults':false,'object_collision':false,'closed_border':true,'weld':0.5,"
    "'cub_weld':0.01,'materials':{'water':{'solid':false,'cost':3},'wall':{'friction':0.9,'restitution':0.25}},"
    "'rules':[{'map':'a*','layer':'L*','class':'c','name':'n','tileset':'t','tile':[3,'7 - 9'],'make':'one_way'},"
    "{'property':'slope','value':1.5,'polygon':[[0,16],[0,16],[16,0],[16,16]],'optional':true},"
    "{'property':'Deep*','material':'water'},{'class':'door','needs':'red','open':true},"
    "{'property':'tint','value':'#FF0000','make':'goal'},{'property':'kind','value':'sp*','make':'spawn'},"
    "{'property':'on','value':true,'make':'mask'}],"
    "'painted':{'tolerance':30,'simplify':1.5,'speck':9,'pixel_masks':true,'palette':[{'color':'#0000Ff',"
    "'material':'water','priority':-2},{'color':'#00ff00','make':'goal','tolerance':0},{'color':'#000000','make':'"
    "solid'}]},"
    "'agents':{'bat':{},'tank':{'radius':2,'kind':'ground','height':3,'step':1,'slope':30,'mask':[]}},"
    "'checks':{'severity':{'unused-rule':'off','duplicate-gate':'error'},'sealed':true,'require_goal':true,"
    "'required_properties':{'enemy':['health','speed']}},'budgets':{'bytes':1,'cells':2,'colliders':3,'crossings':4.5},"
    "'path_tables':{'entries':5000000000,'visibility_tests':6},'sources':['*.png'],"
    "'exclude':['old','./art/drafts/','**/wip/*.tmj']}";

// Each has a file, the code of its error and a part of the message or remedy. The schema cannot see the last few.
enum {
    BEYOND_THE_SCHEMA = 5
};
static const char *const faults[][3] = {
    {"[]", "bad-value", "object"},
    {"{'wled':1}", "unknown-key", "did you mean \"weld\""},
    {"{'rules':[{'layr':'a','make':'solid'}]}", "unknown-key", "did you mean \"layer\""},
    {"{'materials':{'ice':{'fricton':1}}}", "unknown-key", "did you mean \"friction\""},
    {"{'painted':{'pallete':[]}}", "unknown-key", "did you mean \"palette\""},
    {"{'budgets':{'cell':1}}", "unknown-key", "did you mean \"cells\""},
    {"{'rules':[{'layer':'a','make':'oneway'}]}", "bad-value", "Did you mean \"one_way\""},
    {"{'weld':-1}", "bad-value", "weld"},
    {"{'weld':'1'}", "bad-value", "weld"},
    {"{'defaults':null}", "bad-value", "defaults"},
    {"{'materials':[]}", "bad-value", "materials"},
    {"{'materials':{'':{}}}", "bad-value", "empty"},
    {"{'materials':{'mud':{'cost':0.5}}}", "bad-value", "cost"},
    {"{'materials':{'wall':{'solid':false}}}", "bad-value", "always solid"},
    {"{'rules':[{'make':'solid'}]}", "bad-value", "what it matches"},
    {"{'rules':[{'layer':'a'}]}", "bad-value", "does nothing"},
    {"{'rules':[{'layer':'','make':'solid'}]}", "bad-value", "empty"},
    {"{'rules':[{'layer':'a','value':1,'make':'solid'}]}", "bad-value", "which property"},
    {"{'rules':[{'tile':1.5,'make':'solid'}]}", "bad-value", "tile"},
    {"{'rules':[{'tile':'1,2','make':'solid'}]}", "bad-value", "not a tile id"},
    {"{'rules':[{'tile':[],'make':'solid'}]}", "bad-value", "empty"},
    {"{'rules':[{'tile':1,'make':'solid','needs':'k'}]}", "bad-value", "means nothing"},
    {"{'rules':[{'tile':1,'make':'empty','material':'wall'}]}", "bad-value", "means nothing"},
    {"{'rules':[{'tile':1,'polygon':[[0,0],[1,1]]}]}", "bad-value", "no area"},
    {"{'painted':{'palette':[{'color':'red','material':'a'}]}}", "bad-value", "not a colour"},
    {"{'painted':{'palette':[{'color':'#ff0000'}]}}", "bad-value", "one of"},
    {"{'agents':{'a':{'height':2}}}", "bad-value", "ground agent"},
    {"{'checks':{'severity':{'unused-rule':'of'}}}", "bad-value", "Did you mean \"off\""},
    {"{'budgets':{'bytes':0}}", "bad-value", "bytes"},
    {"{'exclude':'old'}", "bad-value", "exclude"},
    {"{'checks':{'severity':{'unused-rules':'off'}}}", "unknown-key", "did you mean \"unused-rule\""},
    {"{'rules':[{'tile':'9-7','make':'solid'}]}", "bad-value", "rising range"},
    {"{'rules':[{'tile':1,'polygon':[[0,0],[1,1],[2,2]]}]}", "bad-value", "no area"},
    {"{'painted':{'palette':[{'color':'#ff0000','make':'goal'},{'color':'#FF0000','make':'empty'}]}}", "bad-value",
     "already has"},
    {"{'weld':1,}", "syntax", ""},
};

#endif
